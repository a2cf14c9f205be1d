"""The files that have to be painted: pictures, animations and hand-outs."""
