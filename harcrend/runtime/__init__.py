"""Packs Python for the browser: Pyodide, a trimmed library, and the core as bytecode."""
