PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
TORCH := .venv/.torch
JAXMARL ?= .venv/jaxmarl
NODE_MODULES := web/node_modules/.package-lock.json
CLIENT := teamcollab/server/static/index.html

# The tests start hundreds of processes, and each would compile the project and PyTorch anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run install test lint lint-python lint-web acceptance benchmarks benchmark-batch brown lock browser firefox network caddy postgres

run: install
	$(BIN)/teamcollab serve $(ARGS)

install: $(INSTALLED) $(CLIENT)

# More jobs than the two cores of a small machine, because downloads and live tests mostly wait.
test:
	$(MAKE) -j3 lint $(TORCH) browser postgres
	$(BIN)/pytest -n 3 --dist worksteal

lint: lint-python lint-web

lint-python: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: $(CLIENT)
	cd web && npm run check

acceptance: install browser firefox network caddy postgres $(TORCH)
	$(BIN)/pytest -m acceptance -s --timeout 3600

benchmarks: install browser caddy
	$(BIN)/python -m benchmarks.headless
	$(BIN)/python -m benchmarks.server
	$(BIN)/python -m benchmarks.per_core
	$(BIN)/python -m benchmarks.hosts
	$(BIN)/python -m benchmarks.memory
	$(BIN)/python -m benchmarks.long_study
	$(BIN)/python -m benchmarks.seat_memory
	$(BIN)/python -m benchmarks.learning
	$(MAKE) benchmark-batch
	$(BIN)/python -m benchmarks.page_weight
	$(BIN)/python -m benchmarks.replay_seek
	$(BIN)/python -m benchmarks.understanding
	$(BIN)/python -m benchmarks.dry_run

benchmark-batch: $(INSTALLED) $(JAXMARL)/.installed
	$(BIN)/python -m benchmarks.batch $(JAXMARL)/bin/python

brown: install $(TORCH)
	$(BIN)/python -m benchmarks.brown $(CORPUS)

lock: $(BIN)/uv
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --extra batch --extra postgres --extra ray --group dev \
		--no-header --no-annotate -o requirements.lock pyproject.toml

browser: $(INSTALLED)
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium; } \
		|| $(BIN)/playwright install chromium

firefox:
	@ls -d /Applications/Firefox.app 2>/dev/null \
		|| { command -v Xvfb && { command -v firefox-esr || command -v firefox; }; } \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq firefox-esr xvfb libegl1 libgl1-mesa-dri; } \
		|| { echo "The acceptance tests need Firefox on PATH, and on Linux Xvfb too."; exit 1; }

network:
	@command -v ip && command -v curl \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq iproute2 curl; } \
		|| { echo "The acceptance tests make network namespaces: they need Linux, iproute2, curl and root."; exit 1; }

caddy:
	@command -v caddy \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq caddy; } \
		|| { echo "Hosts need Caddy 2.6 or later on PATH."; exit 1; }

# After the browser, because apt installs one thing at a time.
postgres: | browser
	@command -v initdb || ls /usr/lib/postgresql/*/bin/initdb \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq postgresql; } \
		|| { echo "The tests need PostgreSQL's server: install it, with initdb on PATH."; exit 1; }

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q uv

$(INSTALLED): pyproject.toml requirements.lock | $(BIN)/uv
	$(BIN)/uv pip install -q --compile-bytecode --python $(BIN)/python -r requirements.lock -e .
	touch $@

# Outside the lock file, because the right build of PyTorch depends on the machine, and SuperSuit
# needs a C compiler on many. Serving needs neither.
$(TORCH): $(INSTALLED)
	$(BIN)/pip install -q --no-compile torch==2.13.0 stable-baselines3==2.9.2 supersuit==3.11.0
	touch $@

# In an environment of its own, as only a benchmark needs it.
$(JAXMARL)/.installed: | $(BIN)/uv
	$(BIN)/uv venv -q --clear --python $(BIN)/python $(JAXMARL)
	$(BIN)/uv pip install -q --python $(JAXMARL)/bin/python jaxmarl==0.2.0 jax==0.10.2
	touch $@

$(NODE_MODULES): web/package.json web/package-lock.json
	cd web && npm ci

$(CLIENT): $(NODE_MODULES) $(shell find web -name node_modules -prune -o -type f -print)
	cd web && npm run build
