#!/usr/bin/env bash
# nginx.sh FOLDER [SED_SCRIPT]: runs nginx with the lines of docs/configuration.md, as the script
# edits them, and with a new certificate for board.example. FOLDER/nginx.pid shows that it listens.
set -euo pipefail
PATH=$PATH:/usr/sbin
manual=$(realpath "$(dirname "$0")/../../docs/configuration.md")
cd "$1"
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=board.example \
  -addext subjectAltName=DNS:board.example -keyout board.key -out board.pem 2>openssl.log
# shellcheck disable=SC2016 # Markdown's backquotes
sed -n '/^```nginx$/,/^```$/{/^```/!p}' "$manual" | sed "${2:-}" >battisi.conf
cat >nginx.conf <<END
daemon off;
master_process off;
user root;
pid nginx.pid;
error_log stderr crit;
events {}
http {
  access_log off;
  $(printf '%s_temp_path temp;\n' client_body proxy fastcgi uwsgi scgi)
  include battisi.conf;
}
END
exec nginx -p "$PWD" -c nginx.conf -e stderr
