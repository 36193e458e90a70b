#!/bin/sh
set -eu
pip install release-tool
sudo release push --env staging build
echo "0 3 * * * release prune" | crontab -
