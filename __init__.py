"""A warehouse of Brazilian research funding."""
