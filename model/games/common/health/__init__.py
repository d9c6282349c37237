"""Harm, healing and death."""
