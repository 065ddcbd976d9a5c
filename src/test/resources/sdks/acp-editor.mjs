// An editor of the official SDK that allows everything: node acp-editor.mjs COMMAND...
// It prints each call that it is asked about, and then what the agent was told.
import { spawn } from 'node:child_process';
import { Readable, Writable } from 'node:stream';
import * as acp from '@agentclientprotocol/sdk/unstable';

const [command, ...args] = process.argv.slice(2);
const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });

await acp.client({ name: 'sdk-editor' })
  .onNotification('session/update', () => {})
  .onRequest('session/request_permission', ({ params }) => {
    console.log(`asked: ${params.toolCall.title}`);
    return { outcome: { outcome: 'selected', optionId: 'yes' } };
  })
  .connectWith(acp.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)), async (agent) => {
    await agent.request('initialize', { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities: { subagents: {} } });
    await agent.request('session/load', { sessionId: 'old', cwd: process.cwd(), mcpServers: [] });
    const { _meta } = await agent.request('session/prompt', { sessionId: 'old', prompt: [{ type: 'text', text: 'Go' }] });
    console.log(_meta.chosen.join(', '));
  });
child.stdin.end();
