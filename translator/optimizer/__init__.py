"""Passes over flow graphs, and the lowering that both backends share."""
