find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(muparser REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_path(PCG_INCLUDE_DIR pcg_random.hpp REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY NAMES csv libcsv REQUIRED)

add_library(sandtable_core STATIC)
add_folders(sandtable_core base grid formula dialogue model scenario editing rules battle players play wording lab files
    exchange/tiled exchange/sheets)
add_dependencies(sandtable_core check_layers)
target_include_directories(sandtable_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(sandtable_core SYSTEM PUBLIC ${PCG_INCLUDE_DIR})
target_link_libraries(sandtable_core
    PUBLIC tl::expected Threads::Threads
    PRIVATE fmt::fmt muparser::muparser nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB
        zstd::libzstd_shared ICU::uc ICU::i18n ${CSV_LIBRARY})
target_include_directories(sandtable_core SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_precompile_headers(sandtable_core PRIVATE
    <algorithm> <functional> <map> <memory> <optional> <span> <string> <variant> <vector>
    <fmt/format.h> <pcg_random.hpp> <tl/expected.hpp>)

fetch_npm_package(chartjs chart.js@4.4.9
    2af62960ba6c9a8b459be41e7911a030eb68f4375ea6a3e0f513ef5dbb0f0aca SANDTABLE_CHARTJS_ARCHIVE)
embed_text(sandtable_core chartLibrary ${chartjs}/dist/chart.umd.js)
embed_text(sandtable_core reportStyle ${CMAKE_CURRENT_SOURCE_DIR}/files/studies/report.css)
embed_text(sandtable_core reportScript ${CMAKE_CURRENT_SOURCE_DIR}/files/studies/report.js)
