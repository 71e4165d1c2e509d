FROM node:20-slim AS pages
WORKDIR /build/web
COPY web/package.json web/package-lock.json web/.npmrc ./
RUN npm ci
COPY web/ ./
RUN npm run build

FROM python:3.11-slim AS package
WORKDIR /build
COPY pyproject.toml requirements.lock hatch_build.py README.md LICENSE ./
COPY teamcollab/ teamcollab/
COPY --from=pages /build/teamcollab/server/static/ teamcollab/server/static/
ARG EXTRAS=postgres
RUN python -m venv /opt/teamcollab \
    && /opt/teamcollab/bin/pip install --no-cache-dir --constraint requirements.lock ".[$EXTRAS]"
COPY deploy/keep-running /opt/teamcollab/bin/

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home teamcollab && install -d -o teamcollab /data /data/routes
COPY --from=package /opt/teamcollab/ /opt/teamcollab/
ENV PATH=/opt/teamcollab/bin:$PATH TEAMCOLLAB_HOST=0.0.0.0 TEAMCOLLAB_DATA=/data
USER teamcollab
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD python -c "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('TEAMCOLLAB_PORT', 8000))); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"
ENTRYPOINT ["teamcollab"]
CMD ["serve"]
