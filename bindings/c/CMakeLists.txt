# Gives the target gcn_emu::gcn_emu, for a project that adds this folder with add_subdirectory or FetchContent.
cmake_minimum_required(VERSION 3.20)
project(gcn_emu LANGUAGES C)

set(GCN_EMU_LIBRARY "" CACHE FILEPATH "A gcn_emu_c library that is already built. If empty, cargo builds one")

add_library(gcn_emu INTERFACE)
add_library(gcn_emu::gcn_emu ALIAS gcn_emu)

if(GCN_EMU_LIBRARY)
  set(library "${GCN_EMU_LIBRARY}")
else()
  find_program(CARGO cargo REQUIRED)
  set(CARGO_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
  set(library "${CARGO_TARGET_DIR}/release/${CMAKE_STATIC_LIBRARY_PREFIX}gcn_emu_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
  add_custom_target(gcn_emu_cargo
    COMMAND "${CARGO}" build --release --locked --package gcn-emu-c --target-dir "${CARGO_TARGET_DIR}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${library}"
    USES_TERMINAL)
  add_dependencies(gcn_emu gcn_emu_cargo)
endif()

find_package(Threads REQUIRED)
target_include_directories(gcn_emu INTERFACE include)
target_link_libraries(gcn_emu INTERFACE "${library}" Threads::Threads ${CMAKE_DL_LIBS} $<$<BOOL:${UNIX}>:m>)
