const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** A time of today, or else a date. It avoids toLocaleString, whose first call is slow. */
export function When({ at }: { at: string }) {
  const [then, now] = [new Date(at), new Date()];
  const year = then.getFullYear() === now.getFullYear() ? "" : ` ${then.getFullYear()}`;
  const clock = `${then.getHours()}:${String(then.getMinutes()).padStart(2, "0")}`;
  const day = `${then.getDate()} ${MONTHS[then.getMonth()]}${year}`;
  const today = !year && then.getMonth() === now.getMonth() && then.getDate() === now.getDate();
  return (
    <time class="soft" dateTime={at} title={`${day}, ${clock}`}>
      {today ? clock : day}
    </time>
  );
}
