"""What every layer uses: settings, progress, errors, language, arrays and files."""
