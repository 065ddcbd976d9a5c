// For each agent: the files that a throw-away HOME needs, its environment, and its headless command line.
const KEY = 'dummy-key-for-the-local-mock';

export const agents = {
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
};
