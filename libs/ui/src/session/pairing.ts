import { readStored, writeStored } from "./storage";

/** The token that opens the home page. One in the URL's fragment is stored and taken out of the address. */
export function pairingToken(): string | undefined {
  const given = /^#pair=(\w+)$/.exec(location.hash)?.[1];
  if (given) {
    writeStored("localStorage", "pairing", given);
    history.replaceState(null, "", location.pathname);
  }
  return given ?? readStored<string>("localStorage", "pairing");
}
