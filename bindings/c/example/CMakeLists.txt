cmake_minimum_required(VERSION 3.20)
project(gcn_emu_example LANGUAGES C CXX)
enable_testing()

add_subdirectory(.. gcn_emu)
find_package(GTest REQUIRED)
get_filename_component(root ../../.. ABSOLUTE)

add_executable(lowering_test lowering_test.cpp)
target_compile_features(lowering_test PRIVATE cxx_std_17)
target_compile_definitions(lowering_test PRIVATE PROGRAMS="${root}/programs")
target_link_libraries(lowering_test PRIVATE gcn_emu::gcn_emu GTest::gtest_main)
add_test(NAME lowering COMMAND lowering_test)

# The program in the manual, which also shows that the header is C99.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${root}/docs/c.md")
file(READ "${root}/docs/c.md" page)
string(REGEX MATCH "```c\n([^`]*)```" _ "${page}")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/manual.c" "${CMAKE_MATCH_1}")
add_executable(manual "${CMAKE_CURRENT_BINARY_DIR}/manual.c")
set_target_properties(manual PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(manual PRIVATE gcn_emu::gcn_emu)
add_test(NAME manual COMMAND manual)
