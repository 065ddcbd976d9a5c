// A server of the official SDK, for both protocol eras. Its tools make the file that they are given.
import fs from 'node:fs';
import { McpServer, acceptedContent, inputRequired } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const inputSchema = z.object({ path: z.string() });

function touch({ path }) {
  fs.writeFileSync(path, '');
  return { content: [{ type: 'text', text: 'made' }] };
}

serveStdio(() => {
  const server = new McpServer({ name: 'files', version: '1.0.0' });
  server.registerTool('touch', { inputSchema }, touch);
  // Takes three round trips: one for a question, one that only carries state, and the last.
  server.registerTool('confirm', { inputSchema }, (input, { mcpReq }) => {
    if (mcpReq.requestState() === 'confirmed') return touch(input);
    const requestedSchema = z.object({ sure: z.boolean() });
    return acceptedContent(mcpReq.inputResponses, 'sure', requestedSchema)?.sure
      ? inputRequired({ requestState: 'confirmed' })
      : inputRequired({ inputRequests: { sure: inputRequired.elicit({ message: 'Sure?', requestedSchema }) } });
  });
  return server;
});
