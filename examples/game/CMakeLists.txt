cmake_minimum_required(VERSION 3.21)
project(Game LANGUAGES CXX)

find_package(Sandtable 0.1 REQUIRED)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE Sandtable::core)
