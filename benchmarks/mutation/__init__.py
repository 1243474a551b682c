"""Mutation testing of the games' rules: what share of small, random faults do the tests notice?"""
