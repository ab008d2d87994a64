/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // `npm run typecheck` checks the whole project, so the build need not.
  typescript: { ignoreBuildErrors: true },
  // Room for 20 MB of attachments in base64. The gate holds strangers to far less.
  experimental: { serverActions: { bodySizeLimit: '32mb' } },
};
