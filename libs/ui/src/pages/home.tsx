import { mount } from "../design/mount";
import { Ended } from "../home/ended";
import { Home, watchSessions } from "../home/home";
import { rememberedWaiting, startWaiting } from "../session/wait";

if (location.pathname === "/") {
  watchSessions();
  mount("home", <Home />);
} else {
  const waiting = rememberedWaiting();
  if (waiting) startWaiting(() => waiting);
  mount("home", <Ended waits={waiting !== undefined} />);
}
