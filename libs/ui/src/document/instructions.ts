/** What "Copy agent instructions" gives an agent or a script. */
export const agentInstructions = (base: string) => `# Annotate the document under review in Plannotator

A person is reviewing a document. What you post shows in their page at once and joins the feedback that they send. This address can read and annotate. It cannot approve or end the review.

Base URL: ${base}

Read the document; its markdown is in "plan":

    curl -s ${base}/api/plan

Post one annotation, or several as {"annotations": [...]}:

    curl -s ${base}/api/external-annotations -H 'Content-Type: application/json' -d '{"source":"my-agent","type":"COMMENT","originalText":"retry forever","text":"Bound this."}'

- source (required): your name. Use the same one throughout.
- text (required): the comment.
- type: GLOBAL_COMMENT (the default), COMMENT or DELETION.
- originalText (required for COMMENT and DELETION): an exact quotation. The first match is marked, so quote enough to be unique.
- author, inReplyTo (another annotation's id): optional.

The answer is 201 {"ids": [...]}, or 400 {"error": "..."} with nothing added.

Under ${base}/api/external-annotations:

- GET: {"annotations", "version"}. With ?since=<version>, 304 if nothing has changed.
- PATCH ?id=<id>: change the fields in the body.
- DELETE ?id=<id>, or ?source=<source> for all of yours.
- GET /stream: server-sent events of type snapshot, add, update, remove and clear.
`;
