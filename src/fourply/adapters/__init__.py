"""Fourply's players and boards in Kaggle, PettingZoo and OpenSpiel."""
