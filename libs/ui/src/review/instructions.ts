/** What "Copy agent instructions" gives an agent or a script. */
export const agentInstructions = (base: string) => `# Annotate the code under review in Plannotator

A person is reviewing a diff. Your findings show beside its lines at once, and are sent on with their feedback. With this address you can read and annotate, but not decide.

Base URL: ${base}

The diff is "rawPatch" in:

    curl -s ${base}/api/diff

Post a finding, or a batch as {"annotations": [...]}:

    curl -s ${base}/api/external-annotations -H 'Content-Type: application/json' -d '{"source":"my-agent","filePath":"src/cart.go","lineStart":8,"lineEnd":9,"text":"This can overflow."}'

- source (required): your name.
- text or suggestedCode (one is required).
- scope: line (the default; needs filePath, lineStart and lineEnd), file (needs filePath) or general.
- side: new (the default) or old, for removed lines.
- Optional: type (comment, suggestion, concern), severity (important, nit, pre_existing), reasoning, originalCode, author.

One bad finding fails the whole request with 400. GET on the same route lists the findings, PATCH ?id= changes one, and DELETE ?id= or ?source= removes them.
`;
