// Draws each canvas of a report from the chart in its data-chart attribute.
(function () {
    "use strict";

    const ink = "#23222b";
    const shade = { fill: "#1d7a3f26", edge: "#1d7a3f99" };
    const targetColor = "#a8650a";
    const mostDottedPoints = 40;

    const isOfLines = chart => chart.kind === "curve" || chart.kind === "lines";
    const lies = chart => chart.kind === "bars";

    function shortened(text, most) {
        const letters = [...text];
        const half = Math.floor(most / 2);
        return letters.length <= most ? text : `${letters.slice(0, half).join("")}…${letters.slice(1 - half).join("")}`;
    }

    // Strokes and fills by places and values, whichever way the chart lies.
    function penFor(chart, view) {
        const context = view.ctx;
        const [places, values] = lies(chart) ? [view.scales.y, view.scales.x] : [view.scales.x, view.scales.y];
        const { left, right, top, bottom } = view.chartArea;
        const at = (along, out) => lies(chart) ? `${out} ${along}` : `${along} ${out}`;
        return {
            ends: lies(chart) ? [top, bottom] : [left, right],
            along: place => places.getPixelForValue(place),
            out: value => values.getPixelForValue(value),
            draw(corners, style) {
                const path = new Path2D(`M${corners.map(([along, out]) => at(along, out)).join("L")}`);
                context.save();
                Object.assign(context, style);
                context.setLineDash(style.dash ?? []);
                if (style.fillStyle)
                    context.fill(path);
                else
                    context.stroke(path);
                context.restore();
            },
        };
    }

    function drawExpected(chart, pen) {
        const [first, last] = pen.ends;
        const [low, high] = chart.expected.range.map(pen.out);
        pen.draw([[first, low], [last, low], [last, high], [first, high]], { fillStyle: shade.fill });
        for (const end of [low, high])
            pen.draw([[first, end], [last, end]], { strokeStyle: shade.edge, lineWidth: 1 });
    }

    function drawBand(series, pen) {
        const edge = end => series.points.map(point => [pen.along(point.place), pen.out(point.interval?.[end] ?? point.value)]);
        pen.draw([...edge(0), ...edge(1).reverse()], { fillStyle: series.color + "33" });
    }

    function drawWhiskers(series, pen) {
        for (const point of series.points.filter(one => one.interval)) {
            const along = pen.along(point.place);
            const [low, high] = point.interval.map(pen.out);
            const cap = out => [[along - 4, out], [along + 4, out], [along, out]];
            pen.draw([...cap(low), ...cap(high).reverse()], { strokeStyle: ink, lineWidth: 1.2 });
        }
    }

    function drawPresent(chart, view, pen) {
        const along = pen.along(chart.present.place);
        pen.draw([[along, pen.out(chart.values.low)], [along, pen.out(chart.values.high)]],
                 { strokeStyle: ink, lineWidth: 1, dash: [2, 3] });
        const { right, top } = view.chartArea;
        const context = view.ctx;
        context.save();
        Object.assign(context, { fillStyle: ink, font: `12px ${Chart.defaults.font.family}`, textBaseline: "bottom" });
        const width = context.measureText(chart.present.label).width;
        context.fillText(chart.present.label, Math.min(right - width, lies(chart) ? right : along - width / 2),
                         (lies(chart) ? along : top) - 2);
        context.restore();
    }

    function marksOf(chart) {
        const shown = chart.series.filter(series => series.points.length > 0);
        const hasBand = series => isOfLines(chart) && series.points.length > 1;
        return {
            id: "marks",
            beforeDatasetsDraw(view) {
                const pen = penFor(chart, view);
                if (chart.expected)
                    drawExpected(chart, pen);
                shown.filter(hasBand).forEach(series => drawBand(series, pen));
            },
            afterDatasetsDraw(view) {
                const pen = penFor(chart, view);
                shown.filter(series => !hasBand(series)).forEach(series => drawWhiskers(series, pen));
                if (chart.target)
                    pen.draw(pen.ends.map(end => [end, pen.out(chart.target.value)]),
                             { strokeStyle: targetColor, lineWidth: 1.5, dash: [6, 4] });
                if (chart.present)
                    drawPresent(chart, view, pen);
            },
        };
    }

    function datasetOf(chart, series) {
        const look = { label: series.name, backgroundColor: series.color, borderColor: series.color };
        if (!isOfLines(chart)) {
            const byPlace = new Map(series.points.map(point => [point.place, point]));
            const points = chart.labels.map((_, place) => byPlace.get(place));
            return { ...look, points, data: points.map(point => point?.value ?? null) };
        }
        const count = series.points.length;
        return {
            ...look,
            points: series.points,
            data: series.points.map(point => ({ x: point.place, y: point.value })),
            borderWidth: 2,
            clip: false,
            pointRadius: count === 1 || (chart.kind === "curve" && count <= mostDottedPoints) ? 3 : 0,
        };
    }

    function numberAxis(axis) {
        return {
            type: "linear",
            min: axis.low,
            max: axis.high,
            title: { display: axis.title !== "", text: shortened(axis.title, 60) },
            ticks: { includeBounds: false, maxRotation: 0, precision: axis.isWhole ? 0 : undefined },
        };
    }

    function placeAxis(chart) {
        const axis = numberAxis(chart.places);
        if (!chart.labels)
            return axis;
        // Chart.js gives labels up to half of the width, and cuts off what is longer.
        function callback(place) {
            return shortened(chart.labels[place] ?? "", lies(chart) ? Math.floor(this.chart.width / 15) : 16);
        }
        if (isOfLines(chart))
            return { ...axis, ticks: { ...axis.ticks, callback } };
        return { title: axis.title, grid: { display: false }, ticks: { autoSkip: !lies(chart), maxRotation: 0, callback } };
    }

    function keyOf(chart) {
        const entry = (text, look) => ({ text: shortened(text, 40), fontColor: ink, lineWidth: 0, ...look });
        const entries = chart.series.flatMap(series =>
            series.name !== "" && series.points.length > 0 ? [entry(series.name, { fillStyle: series.color })] : []);
        if (chart.expected)
            entries.push(entry(chart.expected.label, { fillStyle: shade.fill, strokeStyle: shade.edge, lineWidth: 1 }));
        if (chart.target)
            entries.push(entry(chart.target.label, { fillStyle: "#0000", strokeStyle: targetColor, lineWidth: 1.5, lineDash: [4, 3] }));
        return { display: entries.length > 0, position: "bottom", onClick: null, labels: { boxWidth: 16, generateLabels: () => entries } };
    }

    function draw(canvas, chart) {
        const stacked = !isOfLines(chart);
        const places = { ...placeAxis(chart), stacked };
        const values = { ...numberAxis(chart.values), stacked };
        const legend = keyOf(chart);
        chart.series.forEach(series => series.points.sort((one, other) => one.place - other.place));
        canvas.parentNode.style.height = (lies(chart) ? 26 * chart.labels.length + 60 : 260) + (legend.display ? 32 : 0) + "px";
        const pointOf = item => item.dataset.points[item.dataIndex];
        new Chart(canvas, {
            type: stacked ? "bar" : "line",
            // Places, and not labels, so that two labels may be alike.
            data: { labels: stacked ? chart.labels.map((_, place) => `${place}`) : [], datasets: chart.series.map(series => datasetOf(chart, series)) },
            plugins: [marksOf(chart)],
            options: {
                animation: false,
                maintainAspectRatio: false,
                indexAxis: lies(chart) ? "y" : "x",
                interaction: { mode: "nearest", intersect: stacked },
                layout: { padding: { top: chart.present ? 16 : 4, right: 6 } },
                scales: lies(chart) ? { x: values, y: places } : { x: places, y: values },
                plugins: {
                    legend,
                    tooltip: { filter: pointOf, callbacks: { title: () => "", label: item => pointOf(item).text.split("\n") } },
                },
            },
        });
    }

    for (const canvas of document.querySelectorAll("canvas"))
        draw(canvas, JSON.parse(canvas.dataset.chart));
})();
