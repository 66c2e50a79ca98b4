# Any image with Python 3.11 or later and its venv module will do.
ARG BASE_IMAGE=python:3.13-slim

FROM ${BASE_IMAGE} AS build
RUN python3 -m venv /uv && /uv/bin/pip install --no-cache-dir uv==0.14.0
ENV UV_PROJECT_ENVIRONMENT=/opt/logitlab UV_PYTHON_DOWNLOADS=never UV_NO_CACHE=1 UV_TLS_CA_STORE=system
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN /uv/bin/uv sync --locked --no-dev --no-install-project
COPY . .
# Of Plotly, only its script and its iris data are used, and not its notebook extensions.
RUN /uv/bin/uv sync --locked --no-dev --no-editable \
    && rm -rf /opt/logitlab/share /opt/logitlab/lib/*/site-packages/plotly/labextension \
        /opt/logitlab/lib/*/site-packages/plotly/package_data/widgetbundle.js

FROM ${BASE_IMAGE}
COPY --from=build /opt/logitlab /opt/logitlab
RUN install -d -o 10001 -g 10001 /data
ENV PATH=/opt/logitlab/bin:$PATH LOGITLAB_DATA_DIR=/data LOGITLAB_HOST=0.0.0.0
USER 10001:10001
VOLUME /data
EXPOSE 8000
# The empty ProxyHandler keeps the check from following http_proxy.
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
CMD ["logitlab", "--no-browser"]
