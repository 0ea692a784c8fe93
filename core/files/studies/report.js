// Draws each canvas of a report from the chart in its data-chart attribute.
(function () {
    "use strict";

    const intervals = {
        id: "intervals",
        afterDatasetsDraw(chart) {
            const pen = chart.ctx;
            pen.strokeStyle = "#23222b";
            pen.lineWidth = 1.5;
            chart.data.datasets.forEach((set, index) => chart.getDatasetMeta(index).data.forEach((bar, place) => {
                if (!set.intervals[place] || !chart.isDatasetVisible(index))
                    return;
                const [low, high] = set.intervals[place].map(end => chart.scales.x.getPixelForValue(end));
                pen.stroke(new Path2D(`M${low} ${bar.y - 4}v8m0-4H${high}m0-4v8`));
            }));
        },
    };

    function curveSets(chart) {
        const series = chart.series[0];
        const line = read => series.data.map((datum, place) => ({ x: chart.places[place], y: read(datum) }));
        const edge = { pointRadius: 0, borderWidth: 0, backgroundColor: series.color + "33" };
        return [
            { data: line(datum => datum.value), borderColor: series.color, backgroundColor: series.color },
            { ...edge, data: line(datum => datum.interval?.[0] ?? datum.value) },
            { ...edge, data: line(datum => datum.interval?.[1] ?? datum.value), fill: "-1" },
        ];
    }

    function barSets(chart) {
        return chart.series.map(series => ({
            label: series.name,
            data: series.data.map(datum => datum.value),
            intervals: series.data.map(datum => datum.interval),
            backgroundColor: series.color,
        }));
    }

    for (const canvas of document.querySelectorAll("canvas")) {
        const chart = JSON.parse(canvas.dataset.chart);
        const isCurve = chart.kind === "curve";
        const lies = chart.kind === "bars";
        const hasKey = chart.series[0].name !== "";
        const axis = text => ({ stacked: !isCurve, title: { display: text !== "", text } });
        const places = { ...axis(chart.placeTitle), ...(isCurve ? { type: "linear", bounds: "data" } : { grid: { display: false } }) };
        const values = { ...axis(chart.valueTitle), ...(chart.isPercentage ? { min: 0, max: 100 } : {}) };
        canvas.parentNode.style.height = (lies ? 26 * chart.labels.length + (hasKey ? 90 : 60) : 280) + "px";
        new Chart(canvas, {
            type: isCurve ? "line" : "bar",
            data: { labels: chart.labels, datasets: isCurve ? curveSets(chart) : barSets(chart) },
            plugins: lies ? [intervals] : [],
            options: {
                animation: false,
                maintainAspectRatio: false,
                indexAxis: lies ? "y" : "x",
                scales: lies ? { x: values, y: places } : { x: places, y: values },
                plugins: { legend: { display: hasKey } },
            },
        });
    }
})();
