// Written by `countersign connect opencode`, for OpenCode 1 (`server`) and 2 (`setup`).
// It decides nothing: it hands each event to Countersign's hook and applies the reply.
import { spawn } from 'node:child_process';

const HOOK = @HOOK@;
const BEFORE = 'tool.execute.before', ASKED = 'permission.asked';
const TURN_END = /^session\.(idle|error|deleted|execution\.(succeeded|failed|interrupted))$/;
const MAX_SESSIONS = 1000;

/** Resolves to the hook's reply. Aborting ends the hook, and with it the card. */
function runHook(payload, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const hook = spawn('/bin/sh', ['-c', HOOK, 'sh', payload.hook_event_name], { cwd: '/', stdio: ['pipe', 'pipe', 'ignore'] });
    const reply = [];
    const abort = () => { hook.kill(); reject(signal.reason); };
    signal?.addEventListener('abort', abort);
    hook.stdout.on('data', (chunk) => reply.push(chunk));
    hook.on('error', reject).on('close', (status) => {
      signal?.removeEventListener('abort', abort);
      if (status === 0) resolve(Buffer.concat(reply).toString());
      else reject(new Error('The Countersign hook failed, so the call was not run.'));
    });
    hook.stdin.on('error', () => {}).end(JSON.stringify(payload));
  }).then((text) => JSON.parse(text.trim() || '{}'));
}

/** What the two versions share. `host` has their folder, and their ways to look up a session and the MCP servers. */
function relay(host) {
  const sessions = new Map(), turns = new Map();
  let news = Promise.resolve(), serial = 0;

  /** A subagent has a session of its own, and speaks in the conversation at the top. */
  async function speaker(id) {
    let known = sessions.get(id);
    if (!known) {
      const { parentID, agent } = await host.session(id);
      known = parentID ? { ...await speaker(parentID), agent_id: id, agent_type: agent } : { session_id: id };
    }
    sessions.delete(id); // The one that has been silent longest comes first, and is looked up again if need be.
    sessions.set(id, known);
    if (sessions.size > MAX_SESSIONS) sessions.delete(sessions.keys().next().value);
    return known;
  }

  const send = async (event, id, fields, signal) =>
    runHook({ hook_event_name: event, cwd: host.directory, ...await speaker(id), ...fields }, signal);

  /** News goes in order, and never fails: an error would lose the prompt. */
  const tell = (event, id, fields) => (news = news.then(() => send(event, id, fields)).catch(() => {}));

  function turn(id) {
    if (!turns.has(id)) turns.set(id, { calls: new Set(), stop: new AbortController() });
    return turns.get(id);
  }

  /** A script and the tools that it calls share a key, so those are told apart by name and input. */
  function find(id, key, tool, input) {
    const open = [...turns.get(id)?.calls ?? []].filter((call) => call.key === key);
    if (open.length === 1 && open[0].fields.tool_name !== 'execute') return open[0];
    return open.find(({ fields }) => fields.tool_name === tool && JSON.stringify(fields.tool_input) === JSON.stringify(input));
  }

  /** Throws unless the call may go on. OpenCode 1 would still run a write that was let through after Esc. */
  async function screen(id, key, callId, tool, input, fixed) {
    const { calls, stop: { signal } } = turn(id);
    const shared = [...calls].some((other) => other.key === key);
    const call = { key, fields: { tool_use_id: shared ? `${callId}:${++serial}` : callId, tool_name: tool, tool_input: input } };
    calls.add(call);
    try {
      if (tool.includes('_')) call.fields.mcp_servers = await host.servers();
      const reply = await send(BEFORE, id, { ...call.fields, fixed }, signal);
      signal.throwIfAborted();
      if (reply.decision === 'deny') throw new Error(reply.reason);
      if (reply.input) { // OpenCode 1 ignores a new object.
        for (const field of Object.keys(input)) delete input[field];
        Object.assign(input, reply.input);
      }
      call.allowed = reply.decision === 'allow';
      return call;
    } catch (error) {
      calls.delete(call);
      throw error;
    }
  }

  /** One yes holds for all that OpenCode asks about that call. Without a reply, its own prompt decides. */
  async function decide(id, call, permission, answered) {
    if (call?.allowed) return { decision: 'allow' };
    const signal = AbortSignal.any([turn(id).stop.signal, answered].filter(Boolean));
    const reply = await send(ASKED, id, { ...call?.fields, ...permission }, signal).catch(() => ({}));
    if (call) call.allowed = reply.decision === 'allow';
    return reply;
  }

  function finish(id, call, ran) {
    if (turns.get(id)?.calls.delete(call) && ran) tell('tool.execute.after', id, call.fields);
  }

  function hear(event, { sessionID: id, error }) {
    if (TURN_END.test(event)) {
      turns.get(id)?.stop.abort(new Error('The agent was interrupted before an answer.'));
      turns.delete(id);
    }
    // OpenCode 2 also tells of the sessions of other folders.
    if (sessions.has(id) && (TURN_END.test(event) || event === 'session.execution.started')) tell(event, id, { error: error?.name });
  }

  return { tell, find, screen, decide, finish, hear, flush: () => news };
}

async function server({ client, directory }) {
  const countersign = relay({
    directory,
    session: async (id) => (await client.session.get({ path: { id }, throwOnError: true })).data,
    servers: async () => Object.keys((await client.mcp.status({ throwOnError: true })).data),
  });
  const prompts = new Map();

  async function asked({ id, sessionID, permission, patterns, metadata, tool }) {
    const call = tool && countersign.find(sessionID, tool.callID), answered = new AbortController();
    const callId = call?.fields.tool_use_id ?? id;
    prompts.set(id, { callId, answered });
    const { decision, reason } = await countersign.decide(sessionID, call,
      { tool_use_id: callId, action: permission, resources: patterns, metadata, prompting: true }, answered.signal);
    const reply = { allow: 'once', deny: 'reject' }[decision];
    // The client's own method takes no message, and a rejection without one ends the turn.
    if (reply && prompts.delete(id)) await client._client.post({ url: `/permission/${id}/reply`, body: { reply, message: reason } });
  }

  async function replied({ sessionID, requestID, reply }) {
    const prompt = prompts.get(requestID);
    if (!prompts.delete(requestID)) return;
    await countersign.tell('permission.replied', sessionID, { tool_use_id: prompt.callId, reply });
    prompt.answered.abort();
  }

  return {
    [BEFORE]: async ({ sessionID, callID, tool }, { args }) => { await countersign.screen(sessionID, callID, callID, tool, args); },
    'tool.execute.after': async ({ sessionID, callID, tool, args }) =>
      countersign.finish(sessionID, countersign.find(sessionID, callID, tool, args), true),
    'chat.message': ({ sessionID }, { parts }) =>
      countersign.tell('session.prompt', sessionID, { prompt: parts.find((part) => part.type === 'text' && !part.synthetic)?.text }),
    async event({ event: { type, properties = {} } }) {
      const { part } = properties;
      if (type === ASKED) asked(properties).catch(() => {});
      else if (type === 'permission.replied') replied(properties);
      else if (part?.state?.status === 'error') countersign.finish(part.sessionID, countersign.find(part.sessionID, part.callID), false);
      else countersign.hear(type, properties);
    },
    dispose: countersign.flush,
  };
}

async function setup(context) {
  if (!context.permission?.hook) return; // OpenCode 1 calls this too.
  const countersign = relay({
    directory: context.location.directory,
    session: (sessionID) => context.session.get({ sessionID }),
    servers: async () => (await context.mcp.list()).data.map(({ name }) => name),
  });
  const keyOf = ({ messageID, id } = {}) => `${messageID} ${id}`;

  async function evaluate({ sessionID, action, resources, metadata, source, effect }) {
    if (effect === 'deny') return {};
    let call = countersign.find(sessionID, keyOf(source), action, metadata?.input);
    if (action === 'webfetch' && call?.fields.tool_input.url !== resources[0]) { // A script's fetch passes no other hook.
      call = await countersign.screen(sessionID, keyOf(source), source?.id, action, { ...metadata, url: resources[0] }, true);
      countersign.finish(sessionID, call, false);
    }
    return effect === 'ask' ? countersign.decide(sessionID, call, { action, resources, metadata }) : {};
  }

  await context.tool.hook('execute.before', async (event) => {
    await countersign.screen(event.sessionID, keyOf(event), event.id, event.tool, event.input);
  });
  await context.tool.hook('execute.after', async (event) => countersign.finish(
    event.sessionID, countersign.find(event.sessionID, keyOf(event), event.tool, event.input), event.status === 'completed'));
  await context.permission.hook('evaluate', async (event) => {
    const { decision, reason } = await evaluate(event).catch((error) => ({ decision: 'deny', reason: error.message }));
    if (decision) Object.assign(event, { effect: decision, message: reason });
  });
  await context.session.hook('prompt', async ({ sessionID, prompt }) => {
    await countersign.tell('session.prompt', sessionID, { prompt: prompt.text });
  });

  const stop = new AbortController();
  (async () => {
    for await (const { type, data = {}, location } of context.event.subscribe({ signal: stop.signal })) {
      if (type === 'permission.replied' && location?.directory === context.location.directory) countersign.tell(type, data.sessionID, { reply: data.reply });
      else countersign.hear(type, data);
    }
  })().catch(() => {});
  return () => { stop.abort(); return countersign.flush(); };
}

export default { id: 'countersign', server, setup };
