# Build it in the unpacked archive: docker build -f deploy/Dockerfile -t detent .
FROM eclipse-temurin:21-jre-noble

RUN apt-get update \
 && apt-get install -y --no-install-recommends curl \
 && rm -rf /var/lib/apt/lists/* \
 && groupadd --gid 7414 detent \
 && useradd --uid 7414 --gid 7414 --home-dir /var/lib/detent --no-create-home --shell /usr/sbin/nologin detent \
 && install -d -o detent -g detent -m 700 /var/lib/detent

COPY bin /opt/detent/bin
COPY lib /opt/detent/lib
COPY THIRD-PARTY.txt /opt/detent/
# The first command archives the classes, so that later ones start sooner.
RUN /opt/detent/bin/detent --version

# The other half is for the sockets' buffers and the page cache.
ENV PATH=/opt/detent/bin:$PATH JAVA_OPTS=-XX:MaxRAMPercentage=50

USER 7414:7414
# The engine and the admin commands look for ./data unless they are given --data.
WORKDIR /var/lib/detent
VOLUME /var/lib/detent
EXPOSE 7414 7415

# It asks only itself, so the certificate is not checked. Plain HTTP is for security=off.
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
  CMD curl -fsk https://127.0.0.1:7415/health || curl -fs http://127.0.0.1:7415/health || exit 1

ENTRYPOINT ["detent"]
# With store.create=false, a missing volume is an error and not an empty engine.
CMD ["start", "--bind", "0.0.0.0", "--set", "store.create=false"]
