format: 2
name: shelf
namespace: ""
title: Shelf
version: "1.0"
hooks: shelf_hooks
library: {linux: [libshelf.so]}
naming: {prefix: shelf}
status: {type: shelf_status_t, enum: shelf_status_t, success: SHELF_OK}
