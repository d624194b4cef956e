# The full image has a compiler, and faust-streaming has no wheel for Linux on Arm.
FROM python:3.13.11-bookworm AS build
WORKDIR /src
ENV UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON=/opt/longball

COPY pyproject.toml requirements.lock ./
# pip takes a hash only beside a requirement, so uv's own entry is cut out of the lock file.
RUN sed --quiet '/^uv==/,/[^\\]$/p' requirements.lock >uv.txt \
    && pip install --no-cache-dir --require-hashes --requirement uv.txt
RUN python -m venv --without-pip /opt/longball
# As constraints, the lock file fixes versions and hashes without bringing in the dev tools.
RUN uv pip install --constraints requirements.lock --requirements pyproject.toml \
    --extra alerts --extra mysql

COPY . .
RUN uv pip install --no-deps .


FROM python:3.13.11-slim-bookworm
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --user-group --create-home longball \
    && install -d -o longball -g longball -m 700 /data /data/history /data/models /data/secrets \
    && install -d -o longball -g longball -m 700 /data/alerts /data/ledger /data/ledger-backups \
    && install -d -o longball -g longball -m 755 /logins
COPY --from=build /opt/longball /opt/longball
ENV PATH=/opt/longball/bin:$PATH \
    LONGBALL_HOME=/data \
    NUMBA_CACHE_DIR=/home/longball/numba
USER 10001:10001
WORKDIR /data

# Compiled here, or every new container would do it before its first batted ball.
RUN python -c "from longball.xwoba import release, scoring; scoring.warm_up(release.load_release())"

EXPOSE 8000
ENTRYPOINT ["longball"]
CMD ["--help"]
