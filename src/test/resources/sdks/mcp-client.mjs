// A client of the official SDKs: node mcp-client.mjs REVISION COMMAND...
// Each line of input, {tool, path, task, timeout}, is a call. It prints the result, or {error}.
import readline from 'node:readline';

const [revision, command, ...args] = process.argv.slice(2);
const modern = revision >= '2026';
const { Client } = await import(modern ? '@modelcontextprotocol/client' : '@modelcontextprotocol/sdk/client/index.js');
const { StdioClientTransport } = await import(modern ? '@modelcontextprotocol/client/stdio' : '@modelcontextprotocol/sdk/client/stdio.js');

const client = new Client({ name: 'sdk-client', version: '1.0.0' },
  modern ? { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: { pin: revision } } } : {});
if (modern) client.setRequestHandler('elicitation/create', () => ({ action: 'accept', content: { sure: true } }));
await client.connect(new StdioClientTransport({ command, args, env: process.env }));

async function call({ tool, path, task, timeout }) {
  const params = { name: tool, arguments: { path } };
  if (!task) return modern ? client.callTool(params, { timeout }) : client.callTool(params, undefined, { timeout });
  for await (const message of client.experimental.tasks.callToolStream(params, undefined, { task })) {
    if (message.type === 'error') throw message.error;
    if (message.type === 'result') return message.result;
  }
}

for await (const line of readline.createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await call(JSON.parse(line)).catch((error) => ({ error: error.message }))));
}
await client.close();
