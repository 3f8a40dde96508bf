format: 3
name: toy
title: Toy
version: 1.10
library: {linux: [libtoy.so.1, libtoy.so], install: Build toy.c.}
headers: {include: [toy.h]}
naming: {prefix: toy}
status: {type: toy_status_t, enum: toy_status_t, success: TOY_OK}
