#!/usr/bin/env node
require("../plugin/dist/main.cjs")
