# A project of its own: copy this folder to start a bot.
cmake_minimum_required(VERSION 3.25)
project(bot LANGUAGES CXX)

find_package(battisi 0.1 REQUIRED)
add_executable(bot bot.cpp)
target_link_libraries(bot PRIVATE battisi::client)
