# Raises nginx's limits, which only /etc/nginx/nginx.conf can set. See docs/operating.md.
# Each player, spectator and open page holds two connections: its own, and one to Chimera.

/^worker_rlimit_nofile /d
s/^events {/worker_rlimit_nofile 65536;\n&/
s/worker_connections [0-9]*;/worker_connections 32768;/
