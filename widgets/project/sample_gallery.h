#pragma once

#include "widgets/project/thumbnails.h"

#include <QListWidget>

namespace sandtable {

/// The sample campaigns and encounters, as pictures to click.
class SampleGallery : public QListWidget {
    Q_OBJECT

public:
    SampleGallery();

signals:
    /// Into `sampleCampaigns()`.
    void campaignChosen(std::size_t index);
    /// Into `samples()`.
    void encounterChosen(std::size_t index);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Cards;

    void choose(int row);
};

} // namespace sandtable
