FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install --yes --no-install-recommends bubblewrap ca-certificates git git-lfs openssh-client \
  && rm -rf /var/lib/apt/lists/*
RUN --mount=from=build,source=/tmp,target=/packed \
  npm install --global /packed/headcount-*.tgz \
  && npm cache clean --force \
  && install -d -o node -g node -m 700 /data

USER node
WORKDIR /home/node
ENV HEADCOUNT_HOME=/data
VOLUME /data
EXPOSE 4680
HEALTHCHECK --start-period=30s CMD ["node", "-e", "fetch('http://127.0.0.1:4680/api/health').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["headcount"]
CMD ["serve", "--host", "0.0.0.0"]
