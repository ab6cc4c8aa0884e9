# What the tests need for the clients of the program and the library: Neovim and Python.

PACKAGES_clients := neovim python3
PACKAGES_test += $(PACKAGES_clients)
PACKAGES_quick += $(PACKAGES_clients)
PACKAGES_lint += lua-check flake8 mypy

LUA_FILES = $(shell find editors tests -name '*.lua')
PYTHON_FILES = $(shell find examples tests -name '*.py')

.PHONY: lint-lua lint-python

# The cases of clients.test use the shared library, which is beside the program.
run-runner quick-cases: $(BUILD)/$(SHARED)

lint-lua:
	luacheck --quiet --std luajit --globals vim --max-line-length 100 -- $(LUA_FILES)

lint-python:
	flake8 --max-line-length 100 $(PYTHON_FILES)
	mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_FILES)
