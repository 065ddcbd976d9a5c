// An agent of the official SDK. It asks while its session loads, for a subagent and for a session that it never announced,
// and returns the options that were chosen.
import { Readable, Writable } from 'node:stream';
import * as acp from '@agentclientprotocol/sdk/unstable';

const options = [{ optionId: 'yes', name: 'Yes', kind: 'allow_once' }, { optionId: 'no', name: 'No', kind: 'reject_once' }];
const chosen = [];

async function ask(client, sessionId) {
  for (const command of [`rm ${sessionId}`, `make ${sessionId}`]) {
    const toolCall = { toolCallId: command, title: command, kind: 'execute', rawInput: { command } };
    const { outcome } = await client.request('session/request_permission', { sessionId, toolCall, options });
    chosen.push(`${command}: ${outcome.optionId}`);
  }
}

acp.agent({ name: 'sdk-agent' })
  .onRequest('initialize', () => ({ protocolVersion: acp.PROTOCOL_VERSION, agentCapabilities: { loadSession: true } }))
  .onRequest('session/load', async ({ client, params }) => {
    await ask(client, params.sessionId);
    return {};
  })
  .onRequest('session/prompt', async ({ client, params: { sessionId } }) => {
    await client.notify('session/update', { sessionId, update: { sessionUpdate: 'subagent_update', sessionId: 'child', title: 'Explorer' } });
    await ask(client, 'child');
    await ask(client, 'stray');
    return { stopReason: 'end_turn', _meta: { chosen } };
  })
  .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
