// For each agent: the files that a throw-away HOME needs, its environment, and its headless command line.
const KEY = 'dummy-key-for-the-local-mock';

// Both versions read the same files.
const opencode = ({ url }) => ({
  files: {
    // It would install its plug-in library, which Countersign's plug-in does not need, unless the folder looks installed.
    '.config/opencode/node_modules/.keep': '',
    '.config/opencode/package-lock.json': { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } },
    '.config/opencode/opencode.json': {
      model: 'mock/mock-model', autoupdate: false, share: 'disabled', enabled_providers: ['mock'],
      provider: { mock: { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1`, apiKey: KEY }, models: { 'mock-model': {} } } },
    },
  },
  env: { OPENCODE_DISABLE_AUTOUPDATE: '1', OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_LSP_DOWNLOAD: '1', npm_config_offline: 'true' },
  args: (prompt, extra) => ['run', prompt, '--format', 'json', ...extra],
  promptFlags: ['--prompt'],
  session: (stdout) => JSON.parse(stdout.split('\n')[0]).sessionID,
});

export const agents = {
  opencode,
  // It has a folder of its own, as it also installs a program named opencode.
  opencode2: (places) => ({ ...opencode(places), program: '../../../opencode2/node_modules/.bin/opencode2' }),
  claude: ({ url, project, tmp }) => ({
    files: {
      '.claude/settings.json': { skipWebFetchPreflight: true },
      '.claude.json': {
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
        projects: { [project]: { hasTrustDialogAccepted: true } },
      },
    },
    env: {
      ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, DISABLE_AUTOUPDATER: '1', DISABLE_TELEMETRY: '1',
      DISABLE_ERROR_REPORTING: '1', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', CLAUDE_CODE_TMPDIR: tmp,
    },
    args: (prompt, extra) => ['-p', prompt, '--output-format', 'json', ...extra],
    session: (stdout) => JSON.parse(stdout).session_id,
  }),
  codex: ({ url, project }) => ({
    files: {
      '.codex/config.toml': `model_provider = "mock"
check_for_update_on_startup = false
model_providers.mock = { name = "mock", base_url = "${url}/v1", wire_api = "responses", env_key = "MOCK_API_KEY" }
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false, daemon_updates = false, daemon_auto_start = false }
projects.${JSON.stringify(project)}.trust_level = "trusted"
`,
    },
    env: { MOCK_API_KEY: KEY },
    // The flag stands in for the review of hooks, which needs a terminal.
    args: (prompt, extra) => ['exec', '--json', '--skip-git-repo-check', '--dangerously-bypass-hook-trust', ...extra, prompt],
    session: (stdout) => JSON.parse(stdout.split('\n')[0]).thread_id,
  }),
  copilot: ({ url, project }) => ({
    files: {
      '.copilot/config.json': { trustedFolders: [project] },
      '.copilot/settings.json': { banner: 'never' },
    },
    env: {
      COPILOT_OFFLINE: 'true', COPILOT_AUTO_UPDATE: 'false', COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY, COPILOT_MODEL: 'mock-model',
    },
    args: (prompt, extra) => ['-p', prompt, '--output-format', 'json', ...extra],
    promptFlags: ['-i'],
    session: (stdout) => JSON.parse(stdout.trim().split('\n').at(-1)).sessionId,
  }),
  gemini: ({ url, home }) => ({
    files: {
      '.gemini/settings.json': {
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        model: { name: 'gemini-2.5-pro' },
        security: { auth: { selectedType: 'gemini-api-key' } },
      },
      // Without a terminal, Gemini CLI has a shell only if a policy allows it. So only the hook can stop a command.
      'allow.toml': '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 100\n',
    },
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    args: (prompt, extra) => ['-p', prompt, '--output-format', 'json', '--policy', `${home}/allow.toml`, ...extra],
    session: (stdout) => JSON.parse(stdout).session_id,
  }),
};
