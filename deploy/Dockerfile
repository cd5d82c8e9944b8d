# The proxy. Its configuration is in the image, so that `up --build` loads a changed one.
FROM caddy:2
COPY Caddyfile run-caddy.sh /etc/caddy/
CMD ["sh", "/etc/caddy/run-caddy.sh"]
