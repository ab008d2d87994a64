/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // Left to guess, Next warns at every start about any lock file in a folder above.
  outputFileTracingRoot: import.meta.dirname,
  // `npm run typecheck` checks the whole project, so the build need not.
  typescript: { ignoreBuildErrors: true },
  // Room for 20 MB of attachments in base64. The gate holds strangers to far less.
  experimental: { serverActions: { bodySizeLimit: '32mb' } },
};
