# One image for the web processes and the workers. docs/server/club.md says how to run it.
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/drappello \
    && /opt/drappello/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[club]"

FROM python:3.11-slim
COPY --from=build /opt/drappello /opt/drappello
RUN useradd --uid 10001 --create-home drappello
USER 10001
WORKDIR /home/drappello
ENV PATH=/opt/drappello/bin:$PATH DRAPPELLO_DATA=/home/drappello/data PYTHONUNBUFFERED=1
EXPOSE 8040
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8040/healthz', timeout=12)"]
ENTRYPOINT ["drappello"]
CMD ["serve", "--no-browser"]
