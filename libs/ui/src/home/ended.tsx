/** What a session's address shows once the session is over. */
export function Ended({ waits }: { waits: boolean }) {
  return (
    <>
      <h1>{waits ? "Waiting for the next round" : "This review has ended"}</h1>
      <p>
        {waits
          ? "When the agent is back, the next round shows here."
          : "Comments that were not sent come back when the same thing is reviewed again."}{" "}
        <a href="/">See what else waits</a>.
      </p>
    </>
  );
}
