FROM python:3.14-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/judgecall \
    && /opt/judgecall/bin/pip install --no-cache-dir --constraint constraints.txt '.[explain,postgres]'

FROM python:3.14-slim
RUN useradd --uid 10001 --no-create-home judgecall \
    && install -d -o judgecall -g judgecall /data
COPY --from=build /opt/judgecall /opt/judgecall
ENV PATH=/opt/judgecall/bin:$PATH \
    JUDGECALL_DATA_DIR=/data \
    JUDGECALL_MONITOR_PORT=9464
USER 10001
WORKDIR /data
VOLUME /data
# The start period covers the first sync. http.client, unlike urllib, never goes through a proxy.
HEALTHCHECK --interval=30s --timeout=10s --start-period=10m \
    CMD ["python", "-c", "import http.client, os; bot = http.client.HTTPConnection('127.0.0.1', int(os.environ['JUDGECALL_MONITOR_PORT'])); bot.request('GET', '/health'); raise SystemExit(bot.getresponse().status != 200)"]
ENTRYPOINT ["judgecall"]
CMD ["run"]
