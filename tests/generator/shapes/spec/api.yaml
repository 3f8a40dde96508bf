format: 3
name: shapes
namespace: ""
title: Shapes
version: "1.0"
library: {linux: [libshapes.so]}
naming: {prefix: sh}
status: {type: sh_status_t, enum: sh_status_t, success: SH_OK}
