// Stands in for OpenCode 1 around the installed plug-in, for what the real one cannot be made to do on cue.
// Reads lines of {hook, args}, and prints how each hook ended and each reply to a prompt.
import fs from 'node:fs';
import readline from 'node:readline';

const [file, directory] = process.argv.slice(2);
const plugin = await import(`data:text/javascript,${encodeURIComponent(fs.readFileSync(file, 'utf8'))}`);
const parents = { child: 'main', grandchild: 'child' };
for (let depth = 1; depth <= 2000; depth++) parents[`nested-${depth}`] = `nested-${depth - 1}`;
const lookups = {};
const hooks = await plugin.default.server({
  directory,
  client: {
    session: {
      async get({ path: { id } }) {
        if (id === 'unknown') throw new Error('no such session');
        lookups[id] = (lookups[id] ?? 0) + 1;
        return { data: { parentID: parents[id], agent: 'general' } };
      },
    },
    mcp: { status: async () => ({ data: { notes: {} } }) },
    _client: { post: async ({ body }) => console.log(`replied ${body.reply}`) },
  },
});
for await (const line of readline.createInterface({ input: process.stdin })) {
  const { hook, args } = JSON.parse(line);
  if (hook === 'lookups') { console.log(lookups[args[0]]); continue; }
  const done = hooks[hook](...args);
  if (hook !== 'event') done.then(() => console.log('went on'), (error) => console.log(`threw ${error.message}`));
}
