# From the repository's root: docker build --file docs/deploy/Dockerfile --tag tablejudge .
FROM python:3.12-slim

WORKDIR /src
COPY pyproject.toml requirements.lock README.md LICENSE ./
COPY bot bot
COPY rules_core rules_core
COPY rulings rulings
RUN pip install --no-cache-dir --constraint requirements.lock ".[postgres]" \
    && useradd --system --create-home --home-dir /data tablejudge

USER tablejudge
WORKDIR /data
ENV TABLEJUDGE_HOME=/data
VOLUME /data
ENTRYPOINT ["tablejudge"]
CMD ["run"]
