#!/bin/sh
set -eu
chmod 777 build
sudo release push --env staging build
