// Pages show text that agents wrote. Should any of it become markup, it still loads no outside image.
const POLICY =
  "img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // `npm run typecheck` checks the whole project, so the build need not.
  typescript: { ignoreBuildErrors: true },
  // Room for 20 MB of attachments in base64. The gate holds strangers to far less.
  experimental: { serverActions: { bodySizeLimit: '32mb' } },
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'Content-Security-Policy', value: POLICY },
        { key: 'Referrer-Policy', value: 'same-origin' },
        { key: 'X-Content-Type-Options', value: 'nosniff' },
      ],
    },
  ],
};
