FROM python:3.12-slim AS build
COPY . /src
RUN python -m venv /app && /app/bin/pip install --no-cache-dir -c /src/constraints.txt /src

FROM python:3.12-slim
RUN useradd --create-home --uid 1000 pyramid && install -d -o pyramid /data
COPY --from=build /app /app
USER pyramid
ENV PATH=/app/bin:$PATH PYRAMID_DATA_DIR=/data PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["pyramid-arena", "serve", "--host", "0.0.0.0", "--port", "8000"]
