# libcsv's own build makes no DLL.
cmake_minimum_required(VERSION 3.21)
project(Csv LANGUAGES C)

add_library(csv SHARED ${SOURCE}/libcsv.c)
install(TARGETS csv)
install(FILES ${SOURCE}/csv.h TYPE INCLUDE)
