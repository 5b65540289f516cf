"""The extra values that modules ask of sheets and missions, built from their declarations in the engine."""
