import { Module } from '@nestjs/common';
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
  providers: [Library, Ingestion, ReaderPool, Search, Vectors, Recall, EarlierFindings],
})
export class MemoryModule {}
