find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(muparser REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Threads REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_path(PCG_INCLUDE_DIR pcg_random.hpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY NAMES csv libcsv REQUIRED)
# Debian's CMake package for libzip asks for its programs too.
find_path(ZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(ZIP_LIBRARY NAMES zip libzip REQUIRED)

# Where a batch spends its time. Its loops run over a few units, too few to repay vectorising. Each folder is one
# large file, in which GCC would otherwise stop inlining half way.
add_library(sandtable_hot OBJECT)
add_folders(sandtable_hot rules battle players lab/batches)
target_compile_options(sandtable_hot PRIVATE "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O3;-fno-tree-vectorize;--param=inline-unit-growth=150>")
# The loops that are marked for it are vectorised, which needs no OpenMP library. Neither of the others changes a value.
target_compile_options(sandtable_hot PRIVATE "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fopenmp-simd;-fno-trapping-math;-fno-math-errno>")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # GCC would clear each small struct with an instruction that is slow to start.
    target_compile_options(sandtable_hot PRIVATE
        "$<$<CXX_COMPILER_ID:GNU>:-mmemset-strategy=vector_loop:512:noalign$<COMMA>libcall:-1:noalign>")
endif()
add_dependencies(sandtable_hot check_layers)

add_library(sandtable_core STATIC $<TARGET_OBJECTS:sandtable_hot>)
add_folders(sandtable_core base grid formula dialogue model scenario editing play wording lab/practice lab/studies
    lab/campaigns lab/findings lab/causes lab/variants lab/design lab/report lab/verify files/text files/encounters files/battles
    files/studies files/campaigns exchange/sync exchange/sheets exchange/tiled exchange/maps exchange/write_back
    exchange/monsters exchange/logs)
target_precompile_headers(sandtable_core PRIVATE
    <algorithm> <functional> <map> <memory> <optional> <span> <string> <variant> <vector>
    <fmt/format.h> <pcg_random.hpp> <tl/expected.hpp>)
# PCG's header names the time of compiling, for a kind of seed that is not used here.
target_compile_options(sandtable_core PRIVATE $<$<AND:$<CXX_COMPILER_ID:Clang,AppleClang>,$<BOOL:${SANDTABLE_WERROR}>>:-Wno-pch-date-time>)

foreach(target sandtable_hot sandtable_core)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    target_include_directories(${target} SYSTEM PUBLIC ${PCG_INCLUDE_DIR}
        PRIVATE ${CSV_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR} ${ZIP_INCLUDE_DIR})
    target_link_libraries(${target}
        PUBLIC tl::expected tsl::robin_map Threads::Threads
        PRIVATE fmt::fmt muparser::muparser nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB
            zstd::libzstd_shared ICU::uc ICU::i18n ${CSV_LIBRARY} ${ZIP_LIBRARY})
endforeach()

fetch_npm_package(chartjs chart.js@4.4.9
    2af62960ba6c9a8b459be41e7911a030eb68f4375ea6a3e0f513ef5dbb0f0aca SANDTABLE_CHARTJS_ARCHIVE)
embed_text(sandtable_core chartLibrary ${chartjs}/dist/chart.umd.js)
embed_text(sandtable_core reportStyle ${CMAKE_CURRENT_SOURCE_DIR}/files/studies/report.css)
embed_text(sandtable_core reportScript ${CMAKE_CURRENT_SOURCE_DIR}/files/studies/report.js)
