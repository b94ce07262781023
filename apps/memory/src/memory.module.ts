import { Module } from '@nestjs/common';
import { Collector } from './erasure/collector.js';
import { Eraser } from './erasure/eraser.js';
import { Housekeeping } from './erasure/housekeeping.js';
import { Ingestion } from './ingest/ingestion.js';
import { ReaderPool } from './ingest/reader-pool.js';
import { Library } from './library.js';
import { MemoryController } from './memory.controller.js';
import { EarlierFindings } from './recall/earlier-findings.js';
import { Recall } from './recall/recall.js';
import { Search } from './search/search.js';
import { Vectors } from './search/vectors.js';

@Module({
  controllers: [MemoryController],
  providers: [
    Library,
    Ingestion,
    ReaderPool,
    Search,
    Vectors,
    Recall,
    EarlierFindings,
    Collector,
    Eraser,
    Housekeeping,
  ],
})
export class MemoryModule {}
