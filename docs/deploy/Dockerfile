# Untested: this file has not been built. From the root of a clone:
#   docker build -f docs/deploy/Dockerfile -t stet .
FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go build -trimpath -ldflags '-s -w' -o /stet ./cmd/stet

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/* \
 && useradd --system --uid 10001 stet && install -d -o stet -m 700 /data
COPY --from=build /stet /usr/local/bin/stet
USER stet
ENV STET_DATA=/data STET_ADDR=0.0.0.0:8080
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["stet"]
CMD ["serve"]
