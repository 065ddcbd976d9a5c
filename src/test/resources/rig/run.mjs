// Runs a real agent against the scripted model.
//   node run.mjs AGENT WORK               writes the agent's first settings into WORK/home
//   node run.mjs AGENT WORK BIN NAME      plays WORK/NAME.json ({calls, args, terminal}) and writes WORK/NAME.report.json
// A play must be started in a network namespace of its own, so that nothing but the model can be reached.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { agents } from './agents.mjs';
import { createModel } from './model.mjs';

const [name, work, bin, play] = process.argv.slice(2);
const port = 18080, url = `http://127.0.0.1:${port}`;
const home = `${work}/home`, project = `${work}/project`, tmp = `${work}/tmp`;
const agent = agents[name]({ url, home, project, tmp });

function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
}

if (!play) {
  for (const folder of [project, tmp]) fs.mkdirSync(folder, { recursive: true });
  for (const [file, content] of Object.entries(agent.files)) write(`${home}/${file}`, content);
  process.exit(0);
}

const PATH = `${path.dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin`;
if (Object.keys(os.networkInterfaces()).length) throw new Error('not in a new network namespace');
execFileSync('ip', ['link', 'set', 'lo', 'up'], { env: { PATH } });

const { calls, args, terminal } = JSON.parse(fs.readFileSync(`${work}/${play}.json`, 'utf8'));
const results = {};
let lastRequest = '';
const model = createModel({ [play]: calls }, { onCall() {}, onResult: (id, result) => { results[id] ??= result; } });
const server = http.createServer(async (request, response) => {
  const body = await text(request);
  if (body.includes(`RUN:${play}`)) lastRequest = body;
  if (!model(new URL(request.url, url).pathname, JSON.parse(body || '{}'), response)) response.writeHead(404).end('{}');
}).listen(port, '127.0.0.1');
await once(server, 'listening');

const program = path.join(bin, agent.program ?? name);
const env = { PATH, HOME: home, TMPDIR: tmp, SHELL: '/bin/bash', LANG: 'C.UTF-8', ...agent.env };
if (terminal) { // Keys come from stdin and the screen goes to stdout, until the run is killed.
  const line = [program, ...agent.promptFlags ?? [], `RUN:${play}`, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  const session = spawn('script', ['-qfec', `stty cols 130 rows 50; exec ${line}`, '/dev/null'], {
    cwd: project, env: { ...env, TERM: 'xterm-256color' }, stdio: 'inherit',
  });
  process.exit((await once(session, 'exit'))[0] ?? 1);
}

const child = spawn(program, agent.args(`RUN:${play}`, args), {
  cwd: project,
  env,
  stdio: ['ignore', 'pipe', 'inherit'],
});
const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
console.log(stdout);
write(`${work}/${play}.report.json`, { session: agent.session(stdout), results, lastRequest });
process.exit(status ?? 1);
